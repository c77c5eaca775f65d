import glob
import hashlib
import os


def to_utf8(text):
    return text if isinstance(text, bytes) else text.encode("utf-8")


def to_unicode(text):
    return text.decode("utf-8", "replace") if isinstance(text, bytes) else text


def checksum(algorithm, path):
    with open(path, "rb") as stream:
        return hashlib.new(algorithm, stream.read()).hexdigest()


def find_unfinished_transactions(folder):
    return [path for path in glob.glob(os.path.join(folder, "transaction-all*")) if not path.endswith("disabled")]
