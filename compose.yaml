services:
  wick:
    build: .
    image: wick
    restart: unless-stopped
    ports:
      # This machine alone. "8086:8086" opens it to others, who should then get TLS.
      - "127.0.0.1:8086:8086"
    volumes:
      - store:/var/lib/wick
    # Passed on where they are set, to set the store up at its first start.
    environment:
      - DOCKER_INFLUXDB_INIT_MODE
      - DOCKER_INFLUXDB_INIT_USERNAME
      - DOCKER_INFLUXDB_INIT_PASSWORD
      - DOCKER_INFLUXDB_INIT_ORG
      - DOCKER_INFLUXDB_INIT_BUCKET
      - DOCKER_INFLUXDB_INIT_RETENTION
      - DOCKER_INFLUXDB_INIT_ADMIN_TOKEN
    # Time for the last flush. Acknowledged rows are safe without it.
    stop_grace_period: 1m

volumes:
  store:
