# Only the terminal's own sixteen colours, for consoles and for people who have tuned theirs.
name: 16-colour
dark: true
primary: ansi_bright_yellow
secondary: ansi_bright_cyan
accent: ansi_bright_yellow
foreground: ansi_bright_white
background: ansi_black
surface: ansi_black
panel: ansi_black
success: ansi_bright_green
warning: ansi_bright_yellow
error: ansi_bright_red
water: ansi_blue
land: ansi_black
players: [ansi_bright_cyan, ansi_bright_red, ansi_bright_green, ansi_bright_yellow,
          ansi_bright_magenta, ansi_bright_white, ansi_white, ansi_yellow]
dice: {white: ansi_bright_white, yellow: ansi_bright_yellow, orange: ansi_yellow}
