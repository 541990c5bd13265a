brand-made-with = Made with Campus Roam.
