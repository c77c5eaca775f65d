import bz2
import glob
import gzip
import hashlib
import os


def to_utf8(text):
    return text if isinstance(text, bytes) else text.encode("utf-8")


def to_unicode(text):
    return text.decode("utf-8", "replace") if isinstance(text, bytes) else text


def checksum(algorithm, path):
    with open(path, "rb") as stream:
        return hashlib.new(algorithm, stream.read()).hexdigest()


def repo_gen_decompress(packed, name):
    """The unpacked file is paired with the packed one by its time."""
    unpacked, stamp = os.path.join(os.path.dirname(packed), "gen", name), int(os.path.getmtime(packed))
    if not os.path.exists(unpacked) or int(os.path.getmtime(unpacked)) != stamp:
        with open(unpacked, "wb") as stream:
            stream.write((bz2.BZ2File if packed.endswith(".bz2") else gzip.open)(packed).read())
        os.utime(unpacked, (stamp, stamp))
    return unpacked


def find_unfinished_transactions(folder):
    return [path for path in glob.glob(os.path.join(folder, "transaction-all*")) if not path.endswith("disabled")]
