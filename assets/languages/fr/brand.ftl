brand-made-with = Réalisé avec Campus Roam.
