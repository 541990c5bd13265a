## What each key does, by its name in the settings file
keys-moving = Moving
key-forward = Forward
key-backward = Backward
key-left = Step left
key-right = Step right
key-turn-left = Turn left
key-turn-right = Turn right
key-look-up = Look up
key-look-down = Look down
key-run = Run
key-jump = Jump, rise, pause a tour
key-sink = Sink
key-faster = Faster
key-slower = Slower
key-mouse-look = Capture the mouse

keys-finding = Finding the way
key-walk = Walk
key-fly = Fly
key-overview = Overview
key-search = Search
key-map = Map
key-walk-there = Walk to what is picked
key-lost = Return to a path

keys-tours = Tours
key-tour = Start, leave or resume
key-next-stop = Next stop
key-previous-stop = Previous stop
key-panorama = Panorama photo
key-add-stop = Add this view

keys-rearranging = Rearranging
key-pick = Pick what is ahead
key-move = Start or finish moving it
key-nudge-away = Move it away
key-nudge-closer = Move it closer
key-nudge-left = Move it left
key-nudge-right = Move it right
key-rotate-left = Rotate anticlockwise
key-rotate-right = Rotate clockwise
key-duplicate = Duplicate it
key-demolish = Demolish it
key-undo = Undo
key-redo = Redo
key-save = Save

keys-planning = Planning
key-plan = Open or close the tools
key-draw-building = Draw a building
key-draw-path = Draw a path
key-plant-tree = Plant trees
key-place-prop = Place furniture
key-measure = Measure
key-close = Close a path, door or area

keys-window = The window
key-open = Open
key-save-as = Save as a new scene
key-help = Help
key-menu = Menu
key-full-screen = Full screen
key-screenshot = Screenshot
key-back = Back
key-quit = Quit
