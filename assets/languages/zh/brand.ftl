brand-made-with = 由 Campus Roam 制作。
