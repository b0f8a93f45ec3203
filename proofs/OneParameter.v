(** The count of patterns holds for one parameter, at any degree. Along the line a
    cut of degree d changes its reply at most d times. The field need have no roots. *)
From mathcomp Require Import all_ssreflect all_algebra.
From SsrMultinomials Require Import mpoly.
From GJ Require Import Degree Regions Patterns.
Set Implicit Arguments.
Unset Strict Implicit.
Import Order.TTheory GRing.Theory Num.Theory.
Local Open Scope ring_scope.

Section Line.
Variable R : realFieldType.

Fixpoint changes (g : R -> bool) x s : nat := if s is y :: s then ((g x != g y) + changes g y s)%N else 0%N.

Lemma changes_alternate (g : R -> bool) s x start : start <= x -> g start = g x -> path <=%R x s ->
  exists2 t, size t = changes g x s & path (fun a b => (a < b) && (g a != g b)) start t.
Proof.
elim: s x start => [|y s IH] x start le_x same /=; first by exists [::].
move=> /andP[/(le_trans le_x) le_y rising]; rewrite -same.
have [/(IH _ _ le_y) /(_ rising) //|differ] := eqVneq (g start) (g y).
have [t <- alternate] := IH y y (lexx y) erefl rising; exists (y :: t) => //=.
by rewrite differ alternate lt_neqAle le_y !andbT; apply: contra_neq differ => ->.
Qed.

Section Question.
Variable high : R -> bool.
Hypothesis high_rises : forall y z, y <= z -> high y -> high z.

Lemma keeps_reply y e (t : bool) : 0 <= (-1) ^+ t * e -> high y = t -> high (y - e) = t.
Proof.
case: t; rewrite ?mulN1r ?mul1r => sign; first by apply: high_rises; rewrite ler_addl.
by apply: contraFF; apply: high_rises; rewrite ger_addl oppr_le0.
Qed.

(** Take off the multiple of the product over the inner points that lowers the degree.
    The replies stay at those points, and at one of the two ends. *)
Lemma no_long_alternation d (p : {poly R}) (x : nat -> R) (b : bool) :
  (size p <= d.+1)%N -> (forall i j, (i < j)%N -> (j <= d.+1)%N -> x i < x j) ->
  ~ (forall i, (i <= d.+1)%N -> high p.[x i] = b (+) odd i).
Proof.
elim: d p x b => [|d IH] p x b small rising replies.
  by have := replies 0%N isT; have := replies 1%N isT; rewrite (size1_polyC small) !hornerC => ->; case: (b).
pose q := \prod_(i < d.+1) ('X - (x i.+1)%:P); pose c := p`_d.+1; pose r := p - c *: q.
have size_q : size q = d.+2 by rewrite size_prod_XsubC [index_enum _]unlock -enumT size_enum_ord.
have lower : (size r <= d.+1)%N.
  apply/leq_sizeP => j; rewrite coefB coefZ leq_eqVlt => /orP[/eqP <-|beyond].
    have /monicP : q \is monic by apply: monic_prod_XsubC.
    by rewrite lead_coefE size_q => ->; rewrite mulr1 subrr.
  by rewrite !nth_default ?mulr0 ?subr0 ?size_q // (leq_trans small).
have at_q y : q.[y] = \prod_(i < d.+1) (y - x i.+1).
  by rewrite horner_prod; apply: eq_bigr => i _; rewrite hornerXsubC.
have at_r y : r.[y] = p.[y] - c * q.[y] by rewrite hornerD hornerN hornerZ.
have inner i : (i < d.+1)%N -> high r.[x i.+1] = b (+) odd i.+1.
  move=> lt_i; rewrite at_r at_q (bigD1 (Ordinal lt_i)) // subrr /= mul0r mulr0 subr0.
  exact/replies/ltnW.
have [at_last|at_first] := orP (le_total 0 ((-1) ^+ (b (+) odd d) * c)).
  apply: (IH r (x \o succn) (~~ b) lower) => [i j|i]; first exact: (rising i.+1 j.+1).
  rewrite addNb -addbN leq_eqVlt => /orP[/eqP ->|/inner //].
  rewrite at_r; apply: keeps_reply (replies _ _) => //; rewrite /= negbK mulrA mulr_ge0 // at_q.
  by apply: prodr_ge0 => k _; rewrite subr_ge0 ltW // rising // ltnS.
apply: (IH r x b lower) => [i j lt_ij /leqW|[_|i /inner //]]; first exact: rising.
rewrite at_r; apply: keeps_reply (replies _ _) => //; rewrite addbF at_q.
rewrite (eq_bigr (fun i : 'I_d.+1 => -1 * (x i.+1 - x 0%N))) => [|i _]; last by rewrite mulN1r opprB.
rewrite big_split prodr_const card_ord /= !mulrA mulr_ge0 //.
  by rewrite mulrAC exprS mulN1r mulrN mulNr oppr_ge0 -(signr_odd _ d) -signr_addb.
by apply: prodr_ge0 => i _; rewrite subr_ge0 ltW // rising // ltnS ltnW.
Qed.

Theorem few_changes d (p : {poly R}) x s :
  (size p <= d.+1)%N -> path <=%R x s -> (changes (fun y => high p.[y]) x s <= d)%N.
Proof.
move=> small /(changes_alternate (g := fun y => high p.[y]) (lexx x) erefl) [t <- alternate].
rewrite leqNgt; apply/negP => long.
apply: (@no_long_alternation d p (nth 0 (x :: t)) (high p.[x]) small) => [i j lt_ij le_j|].
  have rising : sorted <%R (x :: t) by apply: sub_path alternate => a b /andP[].
  have in_j : (j < size (x :: t))%N := leq_trans le_j long.
  by apply: (sorted_ltn_nth lt_trans 0 rising); rewrite // inE (ltn_trans lt_ij).
elim=> [|i IH] le_i; first by rewrite addbF.
have /andP[_] := pathP 0 alternate i (leq_trans le_i long).
by rewrite (IH (ltnW le_i)) /= addbN; case: (_ (+) _); case: (high _).
Qed.
End Question.

Lemma in_one_variable (h : {mpoly R[1]}) :
  exists2 p : {poly R}, (size p <= (degree h).+1)%N & forall a, h.@[a] = p.[a ord0].
Proof.
exists (\sum_(m <- msupp h) h@_m *: 'X^(m ord0)) => [|a].
  rewrite big_seq; elim/big_ind: _ => [|p q le_p le_q|m /msize_mdeg_lt]; first by rewrite size_poly0.
    by rewrite (leq_trans (size_add _ _)) // geq_max le_p.
  rewrite mdegE big_ord1 => lt_m; rewrite (leq_trans (size_scale_leq _ _)) // size_polyXn.
  exact: leq_trans lt_m (leqSpred _).
by rewrite mevalE horner_sum; apply: eq_bigr => m _; rewrite big_ord1 hornerZ hornerXn.
Qed.

Lemma cut_changes (c : cut R 1) x s : path <=%R x s -> (changes (fun y => reply (fun=> y) c) x s <= degree c.1)%N.
Proof.
have [p small value] := in_one_variable c.1; pose high (y : R) := if c.2 then 0 < y else 0 <= y.
have rises y z : y <= z -> high y -> high z.
  by rewrite /high; case: c.2 => le_z above; [apply: lt_le_trans le_z | apply: le_trans le_z].
move=> /(few_changes rises small); apply: leq_trans.
by elim: s x => //= y s IH x; rewrite leq_add // /reply !value.
Qed.

Theorem cut_count_one_parameter delta : cut_count R 1 delta.
Proof.
move=> cuts Point point _ distinct; pose pattern y := replies cuts (fun=> y).
pose line := sort <=%R [seq point a ord0 | a <- enum Point].
have <- : size line = #|Point| by rewrite size_sort size_map -cardE.
have : uniq (map pattern line).
  rewrite (perm_uniq (perm_map _ (permEl (perm_sort _ _)))) -map_comp map_inj_uniq ?enum_uniq //.
  apply: eq_inj distinct _ => a; apply: eq_map => c; have [p _ value] := in_one_variable c.1.
  by rewrite /reply !value.
have : sorted <=%R line by apply/sort_sorted/le_total.
rewrite regions_one_parameter sumnE big_map; case: line => // x s /cut_changes few unique.
rewrite ltnS; apply: leq_trans (leq_sum _ (fun c _ => few c)); move: unique; clear few.
elim: s x => // y s IH x /andP[+ /IH]; rewrite big_split inE negb_or => /andP[differ _]; apply: (@leq_add 1).
move: differ; rewrite /pattern /replies; elim: (cuts) => // c rest later; rewrite big_cons /= eqseq_cons.
by case: (reply _ c == reply _ c).
Qed.
End Line.
