"""What is stored of the shared tables: the room, its tables, their guests and their queues."""
