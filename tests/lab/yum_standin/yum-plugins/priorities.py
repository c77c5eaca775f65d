"""Hides a name in every repository but those of the lowest priority number that offer it."""


def exclude_hook(base, settings):
    best = {}
    for repo in sorted(base.repos.listEnabled(), key=lambda repo: repo.priority):
        for package in base.pkgSack.returnPackages(repo):
            if best.setdefault(package.name, repo.priority) < repo.priority:
                base.pkgSack.delPackage(package)
