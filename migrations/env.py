"""Runs on the connection that Bayeshall hands over, inside its transaction and under its lock."""

from alembic import context

from bayeshall.store.tables import metadata

context.configure(connection=context.config.attributes["connection"], target_metadata=metadata, transactional_ddl=True)
with context.begin_transaction():
    context.run_migrations()
