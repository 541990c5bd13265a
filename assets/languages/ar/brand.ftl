brand-made-with = أُنشئ باستخدام Campus Roam.
brand-language = اللغة

video-next = التالي: { $title }
video-heading = { $number } من { $count } · { $title }
