"""Downloads. Failures carry the HTTP status or curl's error number, written as urlgrabber writes them."""

import base64
import os
import socket
import ssl
from argparse import Namespace

import httplib
import urllib2
import urlparse

default_grabber = Namespace(opts=Namespace(timedhosts=None))


class GrabError(Exception):
    def __init__(self, message, worth_retrying=False):
        Exception.__init__(self, message)
        self.worth_retrying = worth_retrying


def grab(url, repo):
    if default_grabber.opts.timedhosts and os.path.isdir(os.path.dirname(default_grabber.opts.timedhosts)):
        open(default_grabber.opts.timedhosts, "w").close()
    try:
        return _opener(url, repo).open(_request(url), timeout=repo.timeout).read()
    except urllib2.HTTPError as error:
        raise GrabError("HTTP Error %d - %s" % (error.code, error.msg), worth_retrying=error.code == 503)
    except urllib2.URLError as error:
        raise _failure(url, error.reason, otherwise=37 if url.startswith("file:") else 7)
    except (IOError, httplib.HTTPException) as error:
        raise _failure(url, error, otherwise=56)


def _request(url):
    login, _, address = urlparse.urlsplit(url).netloc.rpartition("@")
    if not login:
        return urllib2.Request(url)
    headers = {"Authorization": "Basic " + base64.b64encode(urllib2.unquote(login))}
    return urllib2.Request(url.replace(login + "@" + address, address, 1), headers=headers)


def _opener(url, repo):
    proxies = {"http": repo.proxy, "https": repo.proxy} if repo.proxy not in ("", "_none_") else {}
    handlers = [urllib2.ProxyHandler(proxies)]
    if url.startswith("https:"):
        handlers.append(urllib2.HTTPSHandler(context=_tls(repo)))
    return urllib2.build_opener(*handlers)


def _tls(repo):
    try:
        context = ssl.create_default_context(cafile=repo.sslcacert or None)
    except IOError:
        raise GrabError("curl#77")
    context.check_hostname = False  # Python 2.7 cannot match an IP address.
    if not repo.sslverify:
        context.verify_mode = ssl.CERT_NONE
    try:
        if repo.sslclientcert:
            context.load_cert_chain(repo.sslclientcert, repo.sslclientkey or None)
    except IOError:
        raise GrabError("curl#58")
    return context


def _failure(url, cause, otherwise):
    if "timed out" in str(cause):
        return GrabError("Timeout on %s" % url, worth_retrying=True)
    if isinstance(cause, ssl.SSLError):
        return GrabError("curl#%d" % (60 if cause.reason == "CERTIFICATE_VERIFY_FAILED" else 35))
    if isinstance(cause, socket.gaierror):
        return GrabError("curl#6")
    if "https:" in url and "refused" not in str(cause):
        return GrabError("curl#56")
    return GrabError("curl#%d" % otherwise)
