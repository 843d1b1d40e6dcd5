S

S matches [AB]{3}
