# A message that refers to one of these two passes its own $point on.
compass-name =
    { $point ->
        [north] north
        [north-east] north-east
        [east] east
        [south-east] south-east
        [south] south
        [south-west] south-west
        [west] west
       *[north-west] north-west
    }
compass-side =
    { $point ->
        [north] to the north
        [north-east] to the north-east
        [east] to the east
        [south-east] to the south-east
        [south] to the south
        [south-west] to the south-west
        [west] to the west
       *[north-west] to the north-west
    }

## What tells places of one name apart
whereabouts-in = in { $building }
whereabouts-level = level { $level }
whereabouts-side = { compass-name } side
whereabouts-beside = { compass-name } of { $building }
whereabouts-from = { $metres } m { compass-name } of { $building }
whereabouts-at = at { $position }

## Directions. Each is built from the inside out, and its first letter is then made a capital.
route-follow =
    { $way ->
        [named] follow { $name }
        [pavement] follow the path beside { $name }
        [road] follow the road
        [steps-up] go up the steps
        [steps-down] go down the steps
        [steps] take the steps
        [ramp-up] go up the ramp
        [ramp-down] go down the ramp
        [escalator] take the escalator
        [steps-ramp] take the ramp beside the steps
        [lift] take the lift
        [bridge] cross the bridge
        [pier] follow the pier
        [underpass] go through the underpass
        [named-square] cross { $name }
        [square] cross the square
        [paving] cross the paved area
        [open-ground] cross open ground
       *[path] follow the path
    }
route-via =
    { $way ->
        [named] on { $name }
        [pavement] on the path beside { $name }
        [road] on the road
        [steps-up] up the steps
        [steps-down] down the steps
        [steps] by the steps
        [ramp-up] up the ramp
        [ramp-down] down the ramp
        [escalator] by the escalator
        [steps-ramp] by the ramp beside the steps
        [lift] by the lift
        [bridge] over the bridge
        [pier] along the pier
        [underpass] through the underpass
        [named-square] across { $name }
        [square] across the square
        [paving] across the paved area
        [open-ground] across open ground
       *[path] on the path
    }
route-depart = head { compass-name } { route-via }
route-continue = continue { route-via }
route-turn =
    { $turn ->
        [bear-left] bear left
        [bear-right] bear right
        [sharp-left] turn sharp left
        [sharp-right] turn sharp right
        [left] turn left
       *[right] turn right
    }
route-turn-at = { route-turn } at { $landmark }
route-turn-near = { route-turn } near { $landmark }
route-turn-and-follow = { $turning } and { route-follow }
route-turn-beside = { $turning } and follow the path beside it
route-turn-to-stay = { $turning } to stay on { $name }
route-turn-in-square = { $turning } to stay on the square
route-lift-then = take the lift, then { $step }
route-private = { $step } (private)
route-past = { $step }, past { $landmark }
route-arrive = arrive at { $name }
route-arrive-short = stop here, as near as you can get to { $name }
route-destination = your destination
route-arrive-in = { $step }, in { $building }
route-door =
    { $door ->
        [main] the main entrance
        [private-main] the private main entrance
        [private] the private door
       *[plain] the door
    }
route-arrive-door =
    { $side ->
        [left] { $step }; { route-door } is on your left
        [right] { $step }; { route-door } is on your right
       *[ahead] { $step }; { route-door } is ahead
    }

## A route as a whole
route-heading = On foot from { $from } to { $to }
route-heading-step-free = Step-free from { $from } to { $to }
route-warning = Warning: { $warning }
route-no-steps = no steps
route-flights =
    { $count ->
        [one] { $count } flight of steps
       *[other] { $count } flights of steps
    }
route-lifts =
    { $count ->
        [one] { $count } lift
       *[other] { $count } lifts
    }
route-hindered = not step-free ({ route-hindrance })
route-hindrance =
    { $hindrance ->
        [door-steps] steps at the door
        [steps] steps
        [escalator] an escalator
        [kerb] a raised kerb
        [stile] a stile or a turnstile
        [narrow] a narrow gap
        [rough] a rough surface
       *[marked] a way or door that is not for wheelchairs
    }
route-slope = steepest slope { $percent }%
route-slope-coarse = steepest slope about { $percent }% (coarse elevation)
route-slope-partial = steepest slope { $percent }% where known (no elevation)
route-slope-unknown-coarse = slope unknown (coarse elevation)
route-slope-unknown = slope unknown (no elevation)

## Things on the way. These are the subjects of the sentences that follow.
route-thing =
    { $thing ->
        [named-door] the door of { $name }
        [named-building] the building { $name }
        [building] a building
        [door] the door
        [some-path] a path
        [some-area] an area
        [motorway] the motorway
        [road] the road
        [path] the path
        [stairway] the stairway
        [gate] the gate
        [barrier] the barrier
        [kerb] the kerb
        [lift] the lift
        [railway] the railway
        [pitch] the pitch
        [planted-bed] the planted bed
        [garden] the garden
        [wall] a wall
        [hedge] a hedge
        [fence] a fence
        [shut-gate] a shut gate
        [railing] a railing
        [deck] a low bridge or ramp
        [underpass] an underpass
        [post] a tree or street furniture
        [structure] a structure
        [water] water
        [slope] a slope too steep to climb
        [edge] the edge of the map
        [steps] steps
        [ground] ground that cannot be crossed
       *[area] the area
    }
route-closed = { $thing } is closed
route-closed-from = { $closed } from { $date }
route-closed-until = { $closed } until { $date }
route-closed-because = { $closed }: { $reason }
route-closed-now = { $thing } is closed at this time; its hours are { $hours }

## Warnings
route-avoids = { $closed }. This route avoids it.
route-no-door-at-start = The map shows no step-free door of { $name } with a step-free way to it. The route begins at the nearest point that can be reached, { $metres } m from the building.
route-no-door-at-end = The map shows no step-free door of { $name } with a step-free way to it. The route ends at the nearest point that can be reached, { $metres } m from the building.
route-ends-short = The route ends at the nearest point that can be reached, { $metres } m from { $name }.
route-too-steep = No step-free route keeps to a slope of { $limit }%. This is the gentlest, and its steepest part is { $part }, at { $position }.
route-steep-part = { $percent }%
route-steep-on = { $part } on { $thing }
route-steep-near = { $part } near { $landmark }
route-is-private = { $thing } is private. The route uses it only because an end lies behind it.
route-has-hours = { $thing } has opening hours: { $hours }.
route-is-limited = { $thing } is hard to pass in a wheelchair.
route-unpaved = The route crosses { $metres } m of ground where no path is mapped.
route-door-unknown = The map does not say whether this door of { $name } is step-free.
route-door-guessed = No step-free door of { $name } is mapped, so the route ends where a door is likely.
route-coarse-elevation = The elevation is too coarse to show ramps, at { $metres } m between samples, so slopes may be steeper.
route-no-elevation = There is no elevation, so slopes are unknown except where the map gives one.

## Why there is no route
route-refused = No route: { $reason }
route-demolished = the building is demolished in this plan
route-no-door = the building has no door for visitors that opens onto free ground
route-door-blocked = the door is blocked by { $things }
route-no-footing = nobody can stand there, because of { $things }
route-shut-in = the start is shut in by { $things }
route-cut-off = it is cut off by { $things }
route-one-way = every way there is one-way in the other direction
route-not-step-free = every way there has steps, leaves the made paths or is closed to wheelchairs

## On the way
route-blocked = The way is blocked here
route-arrived = You have arrived at { $name }
route-arrived-near = This is as near to { $name } as the route goes
