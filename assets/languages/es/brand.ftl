brand-made-with = Hecho con Campus Roam.
