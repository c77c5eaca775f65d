from fnmatch import fnmatchcase

from tests.lab.contents import File, rendered


def answer(cluster, host, request):
    return {pattern: _age(host, pattern) for pattern in request["paths"]}


def _age(host, pattern):
    paths = [path for path in host.files if fnmatchcase(path, pattern) or fnmatchcase(path, pattern + "/*")]
    entries = {path: rendered(path, host.files[path]) for path in paths}
    files = [
        {"path": path, "age_seconds": int(entry.hours_old * 3600), "bytes": len(entry.content)}
        for path, entry in entries.items()
        if isinstance(entry, File)
    ]
    files.sort(key=lambda file: file["age_seconds"])
    return {
        "exists": any(entries.values()),
        "newest": next(iter(files), None),
        "newest_with_content": next((file for file in files if file["bytes"]), None),
    }
