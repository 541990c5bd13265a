language-name = Français
decimal-separator = { "," }

metres = { $metres } m
kilometres = { $kilometres } km
minutes = { $minutes } min

list-comma = { $first }, { $second }
list-and = { $first } et { $second }
list-sentences = { $first } { $second }
