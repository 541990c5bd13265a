brand-made-with = 由 Campus Roam 制作。

video-next = 下一站：{ $title }
video-heading = 第 { $number } 站，共 { $count } 站 · { $title }
