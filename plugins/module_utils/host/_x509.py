# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""When a certificate expires, its names and its key. Reading them here saves a run of openssl for each certificate."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import base64
import calendar
import re
import socket

from ._probe import ProbeError

_PEM = re.compile(r"-----BEGIN CERTIFICATE-----(.+?)-----END CERTIFICATE-----", re.DOTALL)
_PLAIN_KEY = re.compile(r"-----BEGIN (?:RSA |EC )?PRIVATE KEY-----([A-Za-z0-9+/=\s]+)-----END")
_SEQUENCE = 0x30
_VERSION, _UTC_TIME, _EXTENSIONS, _DNS_NAME, _ADDRESS = 0xA0, 0x17, 0xA3, 0x82, 0x87
_SUBJECT_ALT_NAME = bytearray([0x55, 0x1D, 0x11])
# Python 2.7 reports bad base64 as a TypeError.
_DAMAGE = (ValueError, TypeError, IndexError)


def expiry(pem, origin):
    # type: (str, str) -> int
    """Return when the first certificate in a text expires, in seconds since 1970.

    ``origin`` names the text in an error.
    """
    try:
        return _not_after(bytearray(base64.b64decode(_PEM.findall(pem)[0])))
    except _DAMAGE:
        raise _no_certificate(origin)


def encoded_expiry(encoded, origin):
    # type: (str | None, str) -> int
    """The same for PEM inside base64, as kubeconfigs and secrets hold it."""
    try:
        return expiry(base64.b64decode(encoded or "").decode("ascii", "replace"), origin)
    except _DAMAGE:
        raise _no_certificate(origin)


def alternative_names(pem, origin):
    # type: (str, str) -> list[str]
    """Return the first certificate's alternative names (RFC 5280, 4.2.1.6). ``origin`` names the text in an error."""
    try:
        to_be_signed = _inside(_inside(bytearray(base64.b64decode(_PEM.findall(pem)[0]))))
        lists = [_inside(content) for tag, content in _elements(to_be_signed) if tag == _EXTENSIONS]
        extensions = [_elements(content) for each in lists for _tag, content in _elements(each)]
        values = [_inside(fields[-1][1]) for fields in extensions if fields[0][1] == _SUBJECT_ALT_NAME]
        names = [(tag, bytes(content)) for value in values for tag, content in _elements(value)]
        addresses = [socket.inet_ntoa(name) for tag, name in names if tag == _ADDRESS and len(name) == 4]
        return [name.decode("ascii") for tag, name in names if tag == _DNS_NAME] + addresses
    except _DAMAGE:
        raise _no_certificate(origin)


def encoded_names(encoded, origin):
    # type: (str | None, str) -> list[str]
    """The same for PEM inside base64, as a secret holds it."""
    try:
        return alternative_names(base64.b64decode(encoded or "").decode("ascii", "replace"), origin)
    except _DAMAGE:
        raise _no_certificate(origin)


def is_key_of(key_pem, certificate_pem):
    # type: (str, str) -> bool
    """Whether a text has the first certificate's private key. Such a key holds the modulus or the public point too."""
    try:
        key = bytearray(base64.b64decode(_PLAIN_KEY.findall(key_pem)[0]))
        to_be_signed = _inside(_inside(bytearray(base64.b64decode(_PEM.findall(certificate_pem)[0]))))
        key_info = [content for tag, content in _elements(to_be_signed) if tag != _VERSION][5]
        public = _elements(key_info)[1][1][1:]
        if public[0] == _SEQUENCE:
            return _inside(_inside(public)) in key
        return public in key or 2 * len(key) < 3 * len(public)  # An elliptic key may leave its point out.
    except _DAMAGE:
        return False


def _inside(der):
    # type: (bytearray) -> bytearray
    return _elements(der)[0][1]


def _no_certificate(origin):
    # type: (str) -> ProbeError
    return ProbeError("malformed", "%s holds no certificate" % origin)


def _not_after(der):
    # type: (bytearray) -> int
    """RFC 5280, section 4.1: the validity follows the serial number, the algorithm and the issuer."""
    to_be_signed = _elements(_elements(der)[0][1])[0][1]
    validity = [content for tag, content in _elements(to_be_signed) if tag != _VERSION][3]
    tag, content = _elements(validity)[1]
    digits = content.decode("ascii")
    if tag == _UTC_TIME:
        digits = ("20" if digits < "50" else "19") + digits
    return calendar.timegm(tuple([int(digits[:4])] + [int(pair) for pair in re.findall(r"\d\d", digits[4:14])]))


def _elements(der):
    # type: (bytearray) -> list[tuple[int, bytearray]]
    """The tag and content of each DER element in a row."""
    elements, at = [], 0
    while at < len(der):
        tag, length, at = der[at], der[at + 1], at + 2
        if length & 0x80:
            start = at + (length & 0x7F)
            length, at = int("".join("%02x" % octet for octet in der[at:start]), 16), start
        end = at + length
        elements.append((tag, der[at:end]))
        at = end
    return elements
