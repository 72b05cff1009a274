"""The attributes of a function, call, parameter or variable, as a mapping."""

from collections.abc import Iterator, MutableMapping

from llwright._native import AttributeList


class Attributes(MutableMapping[str, bool | int | str]):
    """A live view of attributes: assigning and deleting edit the module.

    `nounwind` has the value `True`, `align 8` has `8`, `memory(read)` has `"read"`, and
    `"target-cpu"="gfx90a"` has `"gfx90a"`. A string attribute without a value has `""`.
    """

    __slots__ = ("_list",)

    def __init__(self, attribute_list: AttributeList) -> None:
        self._list = attribute_list

    def __getitem__(self, name: str) -> bool | int | str:
        return self._as_dict()[name]

    def __setitem__(self, name: str, value: bool | int | str) -> None:
        self._list.insert(name, value)

    def __delitem__(self, name: str) -> None:
        if name not in self:
            raise KeyError(name)
        self._list.remove(name)

    def __iter__(self) -> Iterator[str]:
        return iter(self._as_dict())

    def __len__(self) -> int:
        return len(self._as_dict())

    def __repr__(self) -> str:
        return f"<Attributes {self._as_dict()}>"

    def _as_dict(self) -> dict[str, bool | int | str]:
        return dict(self._list.items())
