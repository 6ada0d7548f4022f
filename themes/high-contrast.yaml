# Pure colours on black.
name: high-contrast
dark: true
primary: "#ffff00"
secondary: "#00ffff"
accent: "#ffff00"
foreground: "#ffffff"
background: "#000000"
surface: "#000000"
panel: "#1c1c1c"
success: "#00ff66"
warning: "#ffcc00"
error: "#ff7b7b"
water: "#00123d"
land: "#1c1c1c"
players: ["#4db8ff", "#ff6b6b", "#00ff66", "#ffff00", "#e08cff", "#00ffff", "#ffa64d", "#ffffff"]
dice: {white: "#ffffff", yellow: "#ffff00", orange: "#ffa033"}
