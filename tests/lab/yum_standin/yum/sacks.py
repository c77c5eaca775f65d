"""The packages on offer."""

from .packages import parsePackages


class PackageSack(object):
    def __init__(self):
        self.by_repo = {}
        self._deleted = set()

    def returnPackages(self, repo=None):
        lists = [self.by_repo[repo.id]] if repo else self.by_repo.values()
        return [package for packages in lists for package in packages if package not in self._deleted]

    def searchNames(self, names):
        return [package for package in self.returnPackages() if package.name in names]

    def matchPackageNames(self, specs):
        return parsePackages(self.returnPackages(), specs, casematch=True)

    def matching(self, patterns, repo):
        return sum(parsePackages(self.returnPackages(repo), patterns)[:2], []) if patterns else []

    def delPackage(self, package):
        self._deleted.add(package)
