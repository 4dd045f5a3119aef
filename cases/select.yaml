op: select
extends: movement_select
