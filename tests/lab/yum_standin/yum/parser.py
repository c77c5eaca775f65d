import re


def varReplace(text, variables):
    return re.sub(r"\$(\w+)", lambda match: variables.get(match.group(1).lower(), match.group(0)), text)
