### Cards, categories, and the pages that need no 3D.

## A place's card.

card-unnamed-building = Unnamed building
card-in = In { $building }
card-on-level = In { $building }, level { $level }
card-photo-of = Photo of { $name }
card-inside = Inside
card-accessible-toilets = Has accessible toilets
wheelchair-yes = Wheelchair accessible
wheelchair-limited = Partly wheelchair accessible
wheelchair-no = Not wheelchair accessible
card-height = { $metres } m high
card-size = { $metres } m high · { $floors }
card-size-from-floors = About { $metres } m high · { $floors }
card-size-guessed = About { $metres } m high · { $floors } (guessed)
card-move = Move
card-done = Done
card-edit = Edit
card-rotate-left = Rotate anticlockwise
card-rotate-right = Rotate clockwise
card-drag = Drag it to move it
card-drag-or-keys = Drag it to move it, or use { $keys }
card-moved = Moved { $metres } m, { $degrees }°
card-only-you = Only you see this, until you leave the page.
card-floors =
    { $floors ->
        [one] { $floors } floor
       *[other] { $floors } floors
    }

## Categories.

categories = Categories
category-food = Food
category-study = Study
category-housing = Housing
category-parking = Parking
category-toilets = Toilets
category-transport = Transport
category-sport = Sport
category-more = Show more
category-count =
    { $count ->
        [one] { $count } place
       *[other] { $count } places, nearest first
    }

## The directory.

places = Places
places-all = List of places
places-buildings = Buildings
places-others = Other places
places-also = Listed above
places-find = Find a place
places-found = Places found: { $count }
page-site = This site
page-campus-in-3d = The campus in 3D
page-see-in-3d = See it in 3D
places-lead =
    { $count ->
        [one] { $count } place on the campus, and where to find it.
       *[other] { $count } places on the campus, and where to find each.
    }

## A tour's page.

page-tour = Tour
page-stops-on-foot = { $stops }, { $distance } on foot
page-tour-lead = { $length }. Drag any view to look all around.
page-route = Route
page-route-map = Map of the route, north at the top
page-viewpoint = Viewpoint: { $name }
page-panorama = 360-degree view: { $name }
page-nearby = Nearby: { $places }.
page-next = Next: { $name }
page-on-foot = { $distance } on foot
page-by-air = { $distance } through the air
page-panorama-keys = Arrow keys look around, plus and minus zoom, and Home returns to the first view.
page-panorama-role = panorama
page-turn-left = Turn left
page-turn-right = Turn right
page-full-screen = Full screen
page-photo-360 = 360° photo
page-photo-turned = 360° photo, turned { $degrees }°
page-facing = Facing { compass-name }
page-stops =
    { $count ->
        [1] One stop
       *[other] { $count } stops
    }
