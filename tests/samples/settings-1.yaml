# Poultry's settings. To change keys, add lines such as:
#   keys:
#     undo: [z, backspace]
# In the app, Settings > Keys lists every action.
format: 1
theme: high-contrast
pace: fast
keys:
  undo: [z, backspace]
