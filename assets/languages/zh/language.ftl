language-name = 中文
decimal-separator = { "." }

metres = { $metres } 米
kilometres = { $kilometres } 公里
minutes = { $minutes } 分钟

list-comma = { $first }，{ $second }
list-and = { $first }和{ $second }
list-sentences = { $first }{ $second }
