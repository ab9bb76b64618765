//! Size and effort over time.
