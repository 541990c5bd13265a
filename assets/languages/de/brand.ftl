brand-made-with = Erstellt mit Campus Roam.
