worker: touchline run
