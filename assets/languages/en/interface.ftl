## Buttons that several panels have.

close = Close
copy-link = Copy link
walk-there = Walk there
go-there = Go there
directions = Directions
step-free = Step-free
slope-limit = Slope limit
slopes-up-to = Slopes up to { $percent }%

## The bar, where there is room for one short word.

mode-walk = Walk
mode-fly = Fly
mode-overview = Overview
bar-tour = Tour
bar-map = Map
bar-time = Time
bar-help = Help
bar-menu = Menu

## The menu.

menu-views = Viewpoints
menu-tours = Tours
menu-time = Time and weather
menu-settings = Settings
menu-controls = Controls
view-photo = photo
view-aerial = from the air

## Search.

search = Search the campus
search-show = Show
search-prompt = Type the name of a place
search-nothing = Nothing here has that name
search-working = Searching…
search-from = Start from
search-to = Go to
search-count = { $count ->
    [one] { $count } result
   *[other] { $count } results
}

## Directions.

spot-here = Your location
spot-near = Near { $name }
spot-on-map = A spot on the map
directions-none = There is no route: { $reason }.
directions-from = From
directions-to = To
directions-swap = Swap start and destination
directions-stop = Stop
directions-working = Finding the way…

## Tours and photos.

tour-length = { $stops ->
    [one] { $stops } stop
   *[other] { $stops } stops
}
tour-position = { $stop } of { $stops }
tour-heading-for = Next: { $title }
tour-left = Tour left at stop { $stop } of { $stops }: { $title }
tour-resume = Resume
tour-restart = Start again
tour-play = Play
tour-pause = Pause
tour-leave = Leave
photo-open = Look around the photo
photo-close = Close the photo
photo-zoom-in = Zoom in
photo-zoom-out = Zoom out
photo-failed = The photo could not be shown

## The title of the window or the page.

title-tour = Tour, stop { $stop } of { $stops }
title-tour-paused = Tour, stop { $stop } of { $stops }, paused
title-led = On the way

## How to begin.

welcome-walk = { $keys } to walk · Drag to look · Click a building or the ground
welcome-fly = { $keys } to fly · { $rise } and { $sink } to rise and sink · Drag to look
welcome-overview = Drag to pan · Right drag to orbit · Wheel to zoom
welcome-walk-touch = Push the stick to walk. Drag to look, tap to pick.
welcome-fly-touch = Drag to look up or down, and push the stick to fly that way
welcome-overview-touch = Drag to pan · Pinch to zoom · Twist to turn
welcome-tour = Take the tour

## Time and weather.

clock-time = Time
clock-date = Date
clock-day = { $day } { $month ->
    [1] January
    [2] February
    [3] March
    [4] April
    [5] May
    [6] June
    [7] July
    [8] August
    [9] September
    [10] October
    [11] November
   *[12] December
}
weather = Weather
weather-clear = Clear
weather-cloudy = Cloudy
weather-overcast = Overcast
weather-foggy = Foggy
weather-rain = Rain
weather-snow = Snow
season = Season
season-spring = Spring
season-summer = Summer
season-autumn = Autumn
season-winter = Winter

## Settings.

setting-language = Language
setting-text-size = Text size
setting-field-of-view = Field of view
setting-sensitivity = Sensitivity
setting-speed = Speed
setting-eye-height = Eye height
setting-times = { $value }×
setting-degrees = { $value }°
setting-metres = { $value } m
setting-percent = { $value }%
setting-invert = Invert looking up and down
setting-reduced-motion = Reduced motion: cut between places
setting-labels = Names over buildings
setting-minimap = Minimap
setting-step-free = Step-free routes, for a wheelchair
setting-keys = Change keys
setting-restore = Restore defaults
flying-speed = Flying speed { $percent }%

## Links.

link-no-view = there is no view named "{ $name }"
link-no-tour = there is no tour named "{ $name }"
link-far = it leads far outside the map
link-unclear = Nothing on this map is called “{ $name }”. Did you mean:

## A site's page.

page-picture = { $name } in 3D. Arrow keys walk, { $help } lists the keys, and Tab leads to search and the buttons.
page-fold = Show less
page-unfold = Show more
page-bar = Views and tools
page-results = Results
page-steps = Steps
page-timeline = Position in the tour
page-copied = Link copied
page-copy = Copy this link
page-done = Done
page-no-full-screen = This page cannot fill the screen here
cover-description = Walk round { $name }, find your way and take the tour.
cover-loading = Loading the campus…
cover-building = Building the campus…
cover-tour = See the tour as a simple page
cover-reload = Reload
cover-lost = The browser has taken the 3D picture away, perhaps to save memory. Reload to go on from where you were.
cover-crashed = Something went wrong. Reload the page to go on.
cover-failed = The campus could not be loaded. Reload the page to try again.
cover-needs-server = A browser runs this only from a web server.
