class YumBaseError(Exception):
    def __init__(self, value):
        Exception.__init__(self, value)
        self.value = value


class ConfigError(YumBaseError):
    pass


class RepoError(YumBaseError):
    pass
