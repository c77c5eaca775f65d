"""Install conda-forge packages into a folder."""

import argparse
import asyncio
import os

import rattler

CHANNELS = ["conda-forge"]


async def install(prefix, specs, no_deps):
    if no_deps:
        by_platform = await rattler.Gateway().query(CHANNELS, ["linux-64"], specs, recursive=False)
        records = [found for (found,) in by_platform]
    else:
        records = await rattler.solve(CHANNELS, specs, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, target_prefix=prefix, show_progress=False)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--no-deps", action="store_true", help="install one exact build, and nothing that it needs")
    parser.add_argument("prefix")
    parser.add_argument("specs", nargs="+")
    asyncio.run(install(**vars(parser.parse_args())))
    # The installation is complete, but rattler's threads still run, and can crash an interpreter that shuts down.
    os._exit(0)
