"""Install conda-forge packages into a folder: conda_install.py PREFIX SPEC..."""

import asyncio
import os
import sys

import rattler


async def install(prefix, specs):
    records = await rattler.solve(["conda-forge"], specs, virtual_packages=rattler.VirtualPackage.detect())
    await rattler.install(records, target_prefix=prefix, show_progress=False)


if __name__ == "__main__":
    asyncio.run(install(sys.argv[1], sys.argv[2:]))
    # The installation is complete, but rattler's threads still run, and can crash an interpreter that shuts down.
    os._exit(0)
