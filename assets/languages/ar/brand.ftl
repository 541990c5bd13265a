brand-made-with = أُنشئ باستخدام Campus Roam.
