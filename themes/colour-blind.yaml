# Built on Okabe and Ito's palette. Good and bad are blue and orange, never green and red.
name: colour-blind
dark: true
primary: "#f0e442"
secondary: "#56b4e9"
accent: "#f0e442"
foreground: "#f2f2f2"
background: "#121417"
surface: "#1b1e23"
panel: "#272b32"
success: "#56b4e9"
warning: "#f0e442"
error: "#f5a01e"
water: "#101f33"
land: "#303030"
players: ["#56b4e9", "#e69f00", "#f2f2f2", "#009e73", "#f0e442", "#cc79a7", "#e0701f", "#8a8aff"]
dice: {white: "#f2f2f2", yellow: "#f0e442", orange: "#e69f00"}
