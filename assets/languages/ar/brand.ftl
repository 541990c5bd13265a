brand-made-with = أُنشئ باستخدام Campus Roam.

video-next = التالي: { $title }
video-heading = { $number } من { $count } · { $title }
