## The list of controls.

help-rebind = Choose a control to change its key. Tab moves between buttons.
help-press = Press a key
help-restore = Restore the usual keys
help-mouse = Mouse
help-touch = Touch

## What a gesture does, and how it is made.

mouse-look = Look, or orbit
mouse-look-how = Right drag
mouse-pick = Pick, or walk there
mouse-pick-how = Click
mouse-move = Move a clicked building
mouse-move-how = Drag; on foot, after Move
mouse-rotate = Rotate it
mouse-rotate-how = Shift+drag
mouse-zoom = Zoom, or flying speed
mouse-zoom-how = Wheel
touch-walk = Walk or fly
touch-walk-how = Push the stick
touch-run = Run
touch-run-how = Push past its rim
touch-look = Look, or pan
touch-look-how = Drag
touch-pick = Pick, or walk there
touch-pick-how = Tap
touch-zoom = Zoom the overview
touch-zoom-how = Pinch
touch-turn = Turn it
touch-turn-how = Twist two fingers
touch-tilt = Tilt it
touch-tilt-how = Slide two fingers
