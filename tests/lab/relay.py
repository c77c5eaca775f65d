"""Forwards connections, so that one API server can answer at the address of every master."""

import socket
import threading
from contextlib import contextmanager, suppress


@contextmanager
def relaying(listening_in, address, sandbox, destination):
    with listening_in.network():
        listener = socket.create_server(address)
    with sandbox.network():
        _in_background(_accept, listener, destination)
    with listener:
        try:
            yield
        finally:
            listener.shutdown(socket.SHUT_RDWR)


def _accept(listener, destination):
    with suppress(OSError):  # The listener was shut down.
        while True:
            _in_background(_connect, listener.accept()[0], destination)


def _connect(client, destination):
    with client, socket.create_connection(destination) as server:
        replies = _in_background(_copy, server, client)
        _copy(client, server)
        replies.join()


def _copy(source, sink):
    with suppress(OSError):  # Either end may hang up.
        sink.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        for data in iter(lambda: source.recv(65536), b""):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


def _in_background(function, *arguments):
    thread = threading.Thread(target=function, args=arguments, daemon=True)
    thread.start()
    return thread
