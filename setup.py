"""The egg that `scrapyd-deploy` sends: this project's settings. See docs/schedule.md; pyproject.toml is for pip."""

from setuptools import Distribution, setup


class Egg(Distribution):
    def parse_config_files(self, filenames=None, ignore_option_errors=False):
        """setuptools would take the name and the entry points from pyproject.toml, which describes vexspider itself."""


setup(
    distclass=Egg,
    name="project",
    version="1",
    # Scrapyd puts the egg last on the path. Under its own name, a checkout on the server would hide the package.
    packages=["deployed_settings"],
    package_dir={"deployed_settings": "settings"},
    entry_points={"scrapy": ["settings = deployed_settings"]},
)
