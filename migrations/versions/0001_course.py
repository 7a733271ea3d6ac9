"""People, networks and the log."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

LOG_INDEXES = [
    ["created_at"],
    ["user_id"],
    ["network"],
    ["kind"],
    ["user_id", "network"],
    ["user_id", "kind"],
    ["network", "kind"],
]
PARTIAL_LOG_INDEXES = [
    ("errors", "status = 'error'", ["user_id", "network", "kind"]),
    ("changes", "category = 'change'", ["user_id", "network"]),
]

REFUSAL = "query_log is append-only"

SQLITE_GUARDS = [
    f"CREATE TRIGGER query_log_no_update BEFORE UPDATE ON query_log BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END",
    f"CREATE TRIGGER query_log_no_delete BEFORE DELETE ON query_log BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END",
    # INSERT OR REPLACE deletes a row without firing the delete trigger.
    f"""CREATE TRIGGER query_log_no_replace BEFORE INSERT ON query_log
    WHEN EXISTS (SELECT 1 FROM query_log WHERE id = NEW.id) BEGIN SELECT RAISE(ABORT, '{REFUSAL}'); END""",
]

POSTGRES_GUARDS = [
    f"""CREATE FUNCTION query_log_refuse() RETURNS trigger LANGUAGE plpgsql
    AS $$ BEGIN RAISE EXCEPTION '{REFUSAL}'; END $$""",
    # For each statement, because row triggers miss TRUNCATE.
    """CREATE TRIGGER query_log_append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON query_log
    FOR EACH STATEMENT EXECUTE FUNCTION query_log_refuse()""",
]

# `digits` reads a configuration's number as digits, one a parent, from the last parent to the first.
CPT_ROWS = """
CREATE VIEW cpt_rows AS
SELECT users.username AS owner, networks.name AS network, versions.number AS version, networks.deleted,
    nodes.name AS node, states.name AS state,
    (
        WITH RECURSIVE digits(parent_position, rest, given) AS (
            SELECT CAST(count(*) AS INTEGER), entry.configuration, CAST('' AS TEXT)
            FROM edges WHERE edges.version_id = entry.version_id AND edges.child = entry.node
            UNION ALL
            SELECT edges.parent_position, digits.rest / (last.state + 1),
                parent.name || '=' || chosen.name || CASE digits.given WHEN '' THEN '' ELSE ', ' END || digits.given
            FROM digits
            JOIN edges ON edges.version_id = entry.version_id AND edges.child = entry.node
                AND edges.parent_position = digits.parent_position - 1
            JOIN nodes parent ON parent.version_id = edges.version_id AND parent.node = edges.parent
            JOIN states last ON last.version_id = edges.version_id AND last.node = edges.parent
                AND last.state = (
                    SELECT max(state) FROM states WHERE version_id = edges.version_id AND node = edges.parent
                )
            JOIN states chosen ON chosen.version_id = edges.version_id AND chosen.node = edges.parent
                AND chosen.state = digits.rest - digits.rest / (last.state + 1) * (last.state + 1)
        )
        SELECT given FROM digits WHERE parent_position = 0
    ) AS given,
    entry.probability
FROM cpt_entries entry
JOIN states ON states.version_id = entry.version_id AND states.node = entry.node AND states.state = entry.state
JOIN nodes ON nodes.version_id = entry.version_id AND nodes.node = entry.node
JOIN versions ON versions.id = entry.version_id
JOIN networks ON networks.id = versions.network_id
JOIN users ON users.id = networks.owner_id
"""


def upgrade() -> None:
    op.create_table(
        "allowances",
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("used", sa.BigInteger(), nullable=False),
        sa.Column("resets_at", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("name", name=op.f("allowances_pk")),
    )
    op.create_table(
        "users",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("username", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("email", sa.Text(), nullable=False),
        sa.Column("role", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("password_hash", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.CheckConstraint("role IN ('student', 'staff', 'admin')", name=op.f("users_role_ck")),
        sa.CheckConstraint("status IN ('active', 'dropped', 'anonymised', 'system')", name=op.f("users_status_ck")),
        sa.PrimaryKeyConstraint("id", name=op.f("users_pk")),
        sa.UniqueConstraint("username", name=op.f("users_username_uq")),
    )
    op.create_table(
        "credentials",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("hint", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("expires_at", sa.DateTime(timezone=True), nullable=True),
        sa.CheckConstraint("kind IN ('token', 'session', 'invitation', 'welcome')", name=op.f("credentials_kind_ck")),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("credentials_user_id_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("credentials_pk")),
        sa.UniqueConstraint("digest", name=op.f("credentials_digest_uq")),
        sqlite_autoincrement=True,
    )
    op.create_index(op.f("credentials_user_id_ix"), "credentials", ["user_id"], unique=False)
    op.create_table(
        "networks",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("owner_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("latest_version", sa.Integer(), nullable=False),
        sa.Column("published_from", sa.Integer(), nullable=True),
        sa.Column("deleted", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(["owner_id"], ["users.id"], name=op.f("networks_owner_id_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("networks_pk")),
    )
    op.create_index(
        "networks_live_name_ix",
        "networks",
        ["owner_id", "name"],
        unique=True,
        sqlite_where=sa.text("deleted = 0"),
        postgresql_where=sa.text("NOT deleted"),
    )
    op.create_index(op.f("networks_owner_id_ix"), "networks", ["owner_id"], unique=False)
    op.create_table(
        "versions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("network_id", sa.Integer(), nullable=True),
        sa.Column("number", sa.Integer(), nullable=True),
        sa.Column("description", sa.Text(), nullable=False),
        sa.Column("content_hash", sa.Text(), nullable=False),
        sa.Column("node_count", sa.Integer(), nullable=False),
        sa.Column("edge_count", sa.Integer(), nullable=False),
        sa.Column("row_count", sa.Integer(), nullable=False),
        sa.Column("author_id", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.CheckConstraint("(network_id IS NULL) = (number IS NULL)", name=op.f("versions_numbered_ck")),
        sa.ForeignKeyConstraint(["author_id"], ["users.id"], name=op.f("versions_author_id_fk")),
        sa.ForeignKeyConstraint(["network_id"], ["networks.id"], name=op.f("versions_network_id_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("versions_pk")),
        sa.UniqueConstraint("network_id", "number", name=op.f("versions_network_id_number_uq")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "nodes",
        sa.Column("version_id", sa.Integer(), nullable=False),
        sa.Column("node", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("x", sa.Double(), nullable=True),
        sa.Column("y", sa.Double(), nullable=True),
        sa.ForeignKeyConstraint(["version_id"], ["versions.id"], name=op.f("nodes_version_id_fk")),
        sa.PrimaryKeyConstraint("version_id", "node", name=op.f("nodes_pk")),
        sa.UniqueConstraint("version_id", "name", name=op.f("nodes_version_id_name_uq")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "query_log",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), autoincrement=False, nullable=False),
        sa.Column("hash", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=True),
        sa.Column("category", sa.Text(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("error_code", sa.Text(), nullable=True),
        sa.Column("network", sa.Text(), nullable=True),
        sa.Column("version", sa.Integer(), nullable=True),
        sa.Column("version_id", sa.Integer(), nullable=True),
        sa.Column("content_hash", sa.Text(), nullable=True),
        sa.Column("other_version_id", sa.Integer(), nullable=True),
        sa.Column("other_content_hash", sa.Text(), nullable=True),
        sa.Column("replay_of", sa.BigInteger(), nullable=True),
        sa.Column("elapsed_us", sa.BigInteger(), nullable=False),
        sa.Column("text_length", sa.Integer(), nullable=False),
        sa.Column("request", sa.Text(), nullable=False),
        sa.Column("result", sa.Text(), nullable=False),
        sa.CheckConstraint("category IN ('query', 'change')", name=op.f("query_log_category_ck")),
        sa.CheckConstraint("status IN ('ok', 'error')", name=op.f("query_log_status_ck")),
        sa.ForeignKeyConstraint(["other_version_id"], ["versions.id"], name=op.f("query_log_other_version_id_fk")),
        sa.ForeignKeyConstraint(["user_id"], ["users.id"], name=op.f("query_log_user_id_fk")),
        sa.ForeignKeyConstraint(["version_id"], ["versions.id"], name=op.f("query_log_version_id_fk")),
        sa.PrimaryKeyConstraint("id", name=op.f("query_log_pk")),
    )
    for key in LOG_INDEXES:
        op.create_index(f"query_log_{'_'.join(key)}_id_ix", "query_log", [*key, "id"])
    for label, condition, columns in PARTIAL_LOG_INDEXES:
        where = sa.text(condition)
        for key in (["id"], *([column, "id"] for column in columns)):
            name = f"query_log_{label}_{'_'.join(key)}_ix"
            op.create_index(name, "query_log", key, sqlite_where=where, postgresql_where=where)
    op.create_table(
        "edges",
        sa.Column("version_id", sa.Integer(), nullable=False),
        sa.Column("child", sa.Integer(), nullable=False),
        sa.Column("parent_position", sa.Integer(), nullable=False),
        sa.Column("parent", sa.Integer(), nullable=False),
        sa.CheckConstraint("parent <> child", name=op.f("edges_no_loop_ck")),
        sa.ForeignKeyConstraint(
            ["version_id", "child"], ["nodes.version_id", "nodes.node"], name=op.f("edges_version_id_child_fk")
        ),
        sa.ForeignKeyConstraint(
            ["version_id", "parent"], ["nodes.version_id", "nodes.node"], name=op.f("edges_version_id_parent_fk")
        ),
        sa.PrimaryKeyConstraint("version_id", "child", "parent_position", name=op.f("edges_pk")),
        sa.UniqueConstraint("version_id", "parent", "child", name=op.f("edges_version_id_parent_child_uq")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "states",
        sa.Column("version_id", sa.Integer(), nullable=False),
        sa.Column("node", sa.Integer(), nullable=False),
        sa.Column("state", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["version_id", "node"], ["nodes.version_id", "nodes.node"], name=op.f("states_version_id_node_fk")
        ),
        sa.PrimaryKeyConstraint("version_id", "node", "state", name=op.f("states_pk")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "cpt_entries",
        sa.Column("version_id", sa.Integer(), nullable=False),
        sa.Column("node", sa.Integer(), nullable=False),
        sa.Column("state", sa.Integer(), nullable=False),
        sa.Column("configuration", sa.Integer(), nullable=False),
        sa.Column("probability", sa.Double(), nullable=False),
        sa.CheckConstraint("probability BETWEEN 0 AND 1.011", name=op.f("cpt_entries_probability_ck")),
        sa.ForeignKeyConstraint(
            ["version_id", "node", "state"],
            ["states.version_id", "states.node", "states.state"],
            name=op.f("cpt_entries_version_id_node_state_fk"),
        ),
        sa.PrimaryKeyConstraint("version_id", "node", "state", "configuration", name=op.f("cpt_entries_pk")),
        sqlite_with_rowid=False,
    )
    for guard in SQLITE_GUARDS if op.get_bind().dialect.name == "sqlite" else POSTGRES_GUARDS:
        op.execute(guard)
    op.execute(CPT_ROWS)
