## What the game tells a visitor in passing
notice-speed = Speed { $percent }%
notice-mode-barred = This scene does not allow that way of moving
notice-no-tour = There is no tour: this map names no places
notice-broken-tour = There is no tour: { $reason }
notice-tour-over = That was the last stop. Walk on from here as you like
notice-choose-move = To change this building, first choose Move on its card or press { $key }
notice-bad-link = This link could not be followed
