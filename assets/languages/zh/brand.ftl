brand-made-with = 由 Campus Roam 制作。
brand-language = 语言

video-next = 下一站：{ $title }
video-heading = 第 { $number } 站，共 { $count } 站 · { $title }
