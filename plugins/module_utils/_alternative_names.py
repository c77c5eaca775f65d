# GNU General Public License v3.0+ (see COPYING or https://www.gnu.org/licenses/gpl-3.0.txt)
"""The host names and addresses for which a certificate was issued."""

from __future__ import absolute_import, division, print_function

__metaclass__ = type

import base64
import socket

from ._probe import ProbeError
from ._x509 import _DAMAGE, _PEM, _elements

_EXTENSIONS, _DNS_NAME, _ADDRESS = 0xA3, 0x82, 0x87
_SUBJECT_ALT_NAME = bytearray([0x55, 0x1D, 0x11])


def alternative_names(pem, origin):
    # type: (str, str) -> list[str]
    """Of the first certificate in a text: RFC 5280, section 4.2.1.6. ``origin`` names the text in an error."""
    try:
        to_be_signed = _inside(_inside(bytearray(base64.b64decode(_PEM.findall(pem)[0]))))
        lists = [_inside(content) for tag, content in _elements(to_be_signed) if tag == _EXTENSIONS]
        extensions = [_elements(content) for each in lists for _tag, content in _elements(each)]
        values = [_inside(fields[-1][1]) for fields in extensions if fields[0][1] == _SUBJECT_ALT_NAME]
        names = [(tag, bytes(content)) for value in values for tag, content in _elements(value)]
        addresses = [socket.inet_ntoa(name) for tag, name in names if tag == _ADDRESS and len(name) == 4]
        return [name.decode("ascii") for tag, name in names if tag == _DNS_NAME] + addresses
    except _DAMAGE:
        raise ProbeError("malformed", "%s holds no certificate" % origin)


def encoded_names(encoded, origin):
    # type: (str | None, str) -> list[str]
    """The same for PEM inside base64, as a secret holds it."""
    try:
        return alternative_names(base64.b64decode(encoded or "").decode("ascii", "replace"), origin)
    except _DAMAGE:
        raise ProbeError("malformed", "%s holds no certificate" % origin)


def _inside(der):
    # type: (bytearray) -> bytearray
    return _elements(der)[0][1]
