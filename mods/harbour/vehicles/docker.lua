return {
  name = "Docker",
  extends = "person",
  walker = { skin = "#8a5a3c", hair = "dark", trousers = "#4a485c" },
}
