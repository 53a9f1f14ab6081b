"""What the models have in common."""

from typing import Any

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    model_config = ConfigDict(populate_by_name=True, defer_build=True)

    def document(self) -> dict[str, Any]:
        """The model as it travels: the fields that were set, under their wire names."""
        return self.model_dump(mode="json", by_alias=True, exclude_unset=True, exclude_none=True)


class Resource(Model):
    """An object that a store can hold."""

    def document(self) -> dict[str, Any]:
        return self.model_dump(by_alias=True, include={"api_version", "kind"}) | super().document()
