services:
  pigpoker:
    build: .
    env_file: .env
    environment:
      # These win over .env, whose paths would lie outside the volume.
      # For no copies, change BACKUP_DIR here to "off", with the quotes.
      DATABASE_PATH: /data/pigpoker.db
      BACKUP_DIR: /data/backups
    volumes:
      - data:/data
    restart: unless-stopped
    # Docker restarts at once, and Discord resets the token after 1,000 connections in a day.
    command: ["--pause-after-failure", "120"]
    logging:
      driver: local # Unlike the default, it limits the log's size.

volumes:
  data:
