"""What a battle is made of: units, gear, actions, events, the state and a side's view of it."""
