"""Pictures and the report. A picture is a matplotlib `Figure`, made without pyplot."""
