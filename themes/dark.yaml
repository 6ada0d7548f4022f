# The farmyard at night. Copy this into your themes folder, under another name, to make your own.
name: dark
dark: true
primary: "#f2b84b"      # titles and the highlighted choice
secondary: "#7fb8d9"
accent: "#ffd97a"       # keys
foreground: "#ece6d8"
background: "#15181d"
surface: "#1d2229"      # dialogs
panel: "#29303a"        # the top and bottom bars
success: "#8fd18a"
warning: "#f2b84b"
error: "#ff8272"
water: "#12314a"
land: "#363a30"         # unclaimed territory
players: ["#5cb3ff", "#ff7a66", "#7fd67a", "#f5cf4f", "#c99bff", "#4fd8cf", "#ff9ed1", "#d9b38c"]
dice: {white: "#f1ece0", yellow: "#f7d44c", orange: "#f7a04b"}
