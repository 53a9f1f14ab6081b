"""The first tables. `Record` and `QueueState` describe their columns."""

from alembic import op
from sqlalchemy import BigInteger, Column, Double, Integer, LargeBinary, Text, text

revision = "v001"
down_revision = None

# Compared byte by byte, whatever the database's language.
_NAME = Text().with_variant(Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "call_queues",
        Column("name", _NAME, primary_key=True),
        Column("active", BigInteger, nullable=False, server_default="0"),
        Column("active_bytes", BigInteger, nullable=False, server_default="0"),
        Column("kept", BigInteger, nullable=False, server_default="0"),
        Column("kept_bytes", BigInteger, nullable=False, server_default="0"),
        Column("wake_time", Double),
        Column("obstacle", Text, nullable=False, server_default=""),
        Column("cancels", BigInteger, nullable=False, server_default="0"),
        Column("lease", BigInteger, nullable=False, server_default="0"),
        Column("lease_end", Double, nullable=False, server_default="0"),
    )
    op.create_table(
        "calls",
        Column("queue", _NAME, primary_key=True),
        Column("id", _NAME, primary_key=True),
        Column("function_uid", Text, nullable=False),
        Column("origin", Text, nullable=False),
        Column("invocation_id", Text, nullable=False),
        Column("submitter", _NAME, nullable=False),
        Column("submitter_groups", Text, nullable=False),
        Column("creation_time", Double, nullable=False),
        Column("phase", _NAME, nullable=False),
        Column("tool", Text, nullable=False),
        Column("priority", Integer, nullable=False),
        Column("timeout", Double, nullable=False),
        Column("traceparent", Text, nullable=False),
        Column("depth", Integer, nullable=False),
        Column("replay_of", Text, nullable=False),
        Column("key_digest", _NAME),
        Column("input_digest", Text),
        Column("start_time", Double),
        Column("expiry_time", Double, nullable=False),
        Column("due", Integer, nullable=False),
        Column("wake_time", Double),
        Column("sends", Integer, nullable=False),
        Column("attempts", Integer, nullable=False),
        Column("placement", Text, nullable=False),
        Column("revision", Text, nullable=False),
        Column("cancel_requested", Integer, nullable=False),
        Column("dispatch_time", Double),
        Column("completion_time", Double),
        Column("size", BigInteger, nullable=False),
        Column("error", LargeBinary),
        Column("result", LargeBinary),
        Column("input", LargeBinary),
    )
    op.create_index("calls_by_phase", "calls", ["phase", "queue", "id"])
    op.create_index("calls_by_submitter", "calls", ["submitter", "queue", "id"])
    for index in (
        "UNIQUE INDEX calls_by_key ON calls (key_digest) WHERE key_digest IS NOT NULL",
        "INDEX calls_due ON calls (queue, priority DESC, id) WHERE due = 1",
        "INDEX calls_waking ON calls (queue, wake_time) WHERE wake_time IS NOT NULL",
        "INDEX calls_ended ON calls (queue, completion_time) WHERE completion_time IS NOT NULL",
    ):
        op.execute(text(f"CREATE {index}"))
