"""How GMs sign in and out."""
