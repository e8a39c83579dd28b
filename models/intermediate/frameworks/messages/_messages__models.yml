models:
  - name: int_message_uses
    description: One row per use of a rule on messages, jobs or commands, with its arguments as columns.
  - name: int_listener_links
    description: The rows of `int_message_links` for messages that find their handler by their type.
  - name: int_task_links
    description: The rows of `int_message_links` for tasks, which are sent by their object or their name.
  - name: int_signal_links
    description: The rows of `int_message_links` for signals that the code itself sends.
  - name: int_command_paths
    description: One row per command or group, handler within it, and list of words that leads there.
  - name: int_command_links
    description: The rows of `int_message_links` for commands, and for the tests that run them.
  - name: int_message_links
    description: >
      One row per entry point (`EXPOSES`), and per use and handler that it runs (`TRIGGERS`). A use that
      may run handlers to which it is not linked has a row with a `reason`.
  - name: int_model_receivers
    description: One row per handler and model whose saving or deletion it listens for.
  - name: int_model_signals
    description: One row per line that saves or deletes a Django model, and handler that Django then runs.
  - name: int_class_handler_links
    description: One row per job or command that is a class, and per call that runs one.
