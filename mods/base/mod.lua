return {
  id = "base",
  name = "Camber",
  description = "The bundled cars, circuit, drivers, controls and race",
  version = "0.1.0",
  api = 1,
}
