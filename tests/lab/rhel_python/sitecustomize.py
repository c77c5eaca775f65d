"""Makes the lab's Python 2.7.18 verify servers as RHEL 7's 2.7.5 does.

RHEL's httplib is an early backport. Whenever a context verifies certificates, HTTPSConnection also matches the
host's name, whatever the context's check_hostname says. As in every 2.7, that match ignores a certificate's addresses.
"""

import sys


class _PatchOnImport(object):
    """Few programs need httplib, and loading it would slow them all."""

    def find_module(self, name, path=None):
        return self if name == "httplib" else None

    def load_module(self, name):
        sys.meta_path.remove(self)
        httplib = __import__(name)
        _match_names_regardless(httplib.HTTPSConnection, httplib.ssl)
        return httplib


def _match_names_regardless(connection_class, ssl):
    handshake = connection_class.connect

    def connect(self):
        handshake(self)
        if self._context.verify_mode != ssl.CERT_NONE:
            ssl.match_hostname(self.sock.getpeercert(), self._tunnel_host or self.host)

    connection_class.connect = connect


sys.meta_path.append(_PatchOnImport())
