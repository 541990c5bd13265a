brand-made-with = Made with Campus Roam.

## A tour's video
video-next = Next: { $title }
video-heading = { $number } of { $count } · { $title }
