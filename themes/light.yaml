# The farmyard at noon.
name: light
dark: false
primary: "#8f4a00"
secondary: "#1f5f8b"
accent: "#9c3d00"
foreground: "#26221c"
background: "#faf5e9"
surface: "#fffdf7"
panel: "#ebe1ca"
success: "#1e6b2a"
warning: "#7d5400"
error: "#b3261e"
water: "#cfe5f2"
land: "#eeead6"
players: ["#1460b8", "#bd2d1b", "#22722a", "#826400", "#7a3fc4", "#00706b", "#b42c7a", "#75512d"]
dice: {white: "#e3ddcf", yellow: "#f5cf3d", orange: "#f7a04b"}
