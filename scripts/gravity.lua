return 9.81 -- m/s2, as the physics has it
